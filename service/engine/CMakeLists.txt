groundswell_proto(engine shared)
groundswell_library(engine
  alert_book.cc describer.cc engine.cc label.cc learner.cc learner_state.cc matching.cc model_set.cc mutes.cc
  options.cc post_columns.cc post_texts.cc recent_keys.cc recent_posts.cc
  rule_checks.cc scores.cc sequencer.cc sequencer_state.cc views.cc
  watch_matcher.cc watch_set.cc)
target_link_libraries(groundswell_engine
  PUBLIC groundswell::core groundswell::models groundswell::text
  PRIVATE groundswell::engine_proto groundswell::formats Boost::headers)
