groundswell_test(config_test
  SOURCES config_test.cc
  LIBRARIES groundswell::config)
target_compile_definitions(config_test PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
