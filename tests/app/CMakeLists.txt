groundswell_test(app_test SOURCES config_test.cc live_test.cc simulation_test.cc
  LIBRARIES groundswell::app PkgConfig::rocksdb LABEL threads)
target_compile_definitions(app_test PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
