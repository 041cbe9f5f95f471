groundswell_test(core_test
  SOURCES core_test.cc layout_test.cc raw_batch_test.cc recent_keys_test.cc
  LIBRARIES groundswell::core)
target_compile_definitions(core_test PRIVATE SERVICE_DIR="${PROJECT_SOURCE_DIR}/service")
