# The recipe of the shipped checkpoint, sized for a CPU.
backbone: timm/densenet121.tv_in1k
classifier:
  # The last two dense blocks, with the expert graph
  - frozen_blocks: 2
    graph_size: 20
    epochs: 8
    averaged_epochs: 5
    learning_rate: 1.0e-3
    backbone_learning_rate: 3.0e-4
    weight_decay: 0.05
    crop: 0.875
    zoom: 0.1
    degrees: 7
    channel_dropout: 0.05
    lateral_dropout: 0.4
  # The graph alone, grown by ten mined concepts
  - {frozen_blocks: 4, graph_size: 30, epochs: 1, learning_rate: 1.0e-4, lateral_dropout: 0.2}
ridge: {penalty: 15, share: 0.65}
view_check: {epochs: 8, learning_rate: 3.0e-3, batch_size: 32}
normal_kept: 0.88
least_probability: 0.05
least_word_count: 8
decoder: {epochs: 10, learning_rate: 4.0e-3, batch_size: 32}
consensus: {rounds: 14, studies: 192, epochs: 2, learning_rate: 3.0e-3, word_cost: 0.002}
