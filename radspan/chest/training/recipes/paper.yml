# The settings of Wang et al. (AMIA 2022). Give CheXpert weights with --backbone and GloVe 6B 200d with --glove.
seed: 123
backbone: timm/densenet121.tv_in1k
details: false
encoder_config: {image_size: 512, graph_hidden_size: 256, tied_nodes: false, lateral_weight: 0.5, classifier_dropout: 0.0}
classifier:
  - frozen_blocks: 0
    graph_size: 30
    epochs: 150
    batch_size: 8
    learning_rate: 1.0e-6
    weight_decay: 1.0e-5
    decay: constant
    warmup: 0
    positive_weight_power: 1
    view_loss_weight: 0
    auxiliary_loss_weight: 0
view_check: {epochs: 8, learning_rate: 3.0e-3, batch_size: 32}
least_word_count: 3
freeze_embeddings: true
decoder_config:
  {context_size: 1024, attention_size: 512, topic_size: 512, embedding_size: 200, word_size: 512, decoder_dropout: 0.5,
  max_sentences: 10, max_words: 30}
# The paper gives one rate for both steps. This one is from the authors' script of 2021.
decoder: {epochs: 100, batch_size: 8, learning_rate: 1.0e-4, weight_decay: 1.0e-5, decay: constant, warmup: 0}
