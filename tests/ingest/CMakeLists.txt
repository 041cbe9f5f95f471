add_library(ingest_reading STATIC reading.cc)
target_include_directories(ingest_reading PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ingest_reading PUBLIC groundswell::ingest PRIVATE groundswell::warnings)

groundswell_test(ingest_test
  SOURCES decoder_test.cc exports_test.cc networks_test.cc references_test.cc splitter_test.cc times_test.cc
  LIBRARIES ingest_reading groundswell::codec)
