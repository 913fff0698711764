# Runs every step in seconds and offline, to try the workflow. The model is of no use.
encoder_config: {image_size: 64, blocks: [1, 1, 1], growth: 8, graph_hidden_size: 8}
classifier:
  - {frozen_blocks: 0, graph_size: 22, epochs: 8, learning_rate: 1.0e-2, batch_size: 8, lateral_dropout: 0.2}
ridge: {penalty: 1, share: 0.3}
view_check: {epochs: 2, learning_rate: 4.0e-3, batch_size: 32}
decoder_config: {context_size: 8, attention_size: 8, topic_size: 32, embedding_size: 16, word_size: 32, decoder_dropout: 0.0}
decoder: {epochs: 10, learning_rate: 3.0e-2, batch_size: 8}
consensus: {rounds: 1, studies: 16, samples: 3, epochs: 1, learning_rate: 1.0e-3}
