groundswell_test(runtime_test
  SOURCES feed_monitor_test.cc simulation_test.cc timeouts_test.cc workers_test.cc
  LIBRARIES groundswell::runtime PkgConfig::rocksdb LABEL threads)
