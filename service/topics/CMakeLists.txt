groundswell_proto(models)
groundswell_library(topics
  bbtm.cc
  btm.cc
  drift.cc
  ibtm.cc
  lda.cc
  nmf.cc
  pair_rates.cc
  post_store.cc
  registry.cc
  stories.cc
  wntm.cc
  shared/fading.cc
  shared/fit_kernels.cc
  shared/listing.cc
  shared/plan.cc
  shared/row_kernels.cc
  shared/topic_book.cc
  shared/topic_model.cc
  shared/topic_pool.cc
  shared/word_odds.cc
  shared/word_topic_table.cc
  shared/word_topic_table_io.cc)
target_link_libraries(groundswell_topics
  PUBLIC groundswell::core groundswell::text
  PRIVATE groundswell::models_proto PkgConfig::highway)
