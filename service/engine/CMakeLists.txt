groundswell_proto(engine shared)
groundswell_library(engine
  admission.cc alert_book.cc alerter.cc answers.cc catalogue.cc describer.cc engine.cc interner.cc
  label.cc lanes.cc learner.cc learner_state.cc model_set.cc options.cc post_columns.cc
  post_texts.cc recent_posts.cc rule_book.cc rule_checks.cc rule_set.cc sequencer.cc
  sequencer_state.cc search.cc views.cc withdrawals.cc)
target_link_libraries(groundswell_engine
  PUBLIC groundswell::core groundswell::text
  PRIVATE groundswell::codec groundswell::detect groundswell::engine_proto groundswell::ingest
          groundswell::topics)
