groundswell_test(detect_test
  SOURCES contract_test.cc detection_test.cc explain_test.cc feed.cc life_cycle_test.cc
          rhythm_test.cc scorer_test.cc state_test.cc steady_clock_test.cc surprise_test.cc
          voices_test.cc watch_matcher_test.cc watch_test.cc
  LIBRARIES groundswell::detect groundswell::ingest)
