groundswell_test(engine_test
  SOURCES engine_test.cc erasure_test.cc journal_test.cc label_test.cc languages_test.cc rules_test.cc sequencer_test.cc
          watches_test.cc
  LIBRARIES groundswell::engine groundswell::ingest)
