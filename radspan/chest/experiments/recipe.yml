# Both steps, small enough to train forty times on one core. The backbone is frozen and its maps are narrowed.
encoder_config: {graph_hidden_size: 32}
classifier:
  - {frozen_blocks: 1, graph_size: 30, epochs: 2, learning_rate: 1.2e-2, batch_size: 48}
least_word_count: 8
decoder_config:
  {context_size: 16, attention_size: 16, topic_size: 48, embedding_size: 200, word_size: 64, decoder_dropout: 0.1}
decoder: {epochs: 3, learning_rate: 2.0e-2, batch_size: 48}
