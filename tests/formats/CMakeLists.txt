add_library(formats_reading STATIC reading.cc)
target_include_directories(formats_reading PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(formats_reading PUBLIC groundswell::formats PRIVATE groundswell::warnings)

groundswell_test(formats_test
  SOURCES decoder_test.cc networks_test.cc splitter_test.cc times_test.cc
  LIBRARIES formats_reading)
