groundswell_test(engine_test
  SOURCES engine_test.cc label_test.cc recent_keys_test.cc rules_test.cc scores_test.cc sequencer_test.cc
  LIBRARIES groundswell::engine groundswell::formats)
