groundswell_test(topics_test
  SOURCES checkpoint_test.cc contract_test.cc feed.cc kernels_test.cc methods_test.cc rig.cc
          topics_test.cc word_topic_table_test.cc
  LIBRARIES groundswell::topics groundswell::models_proto PkgConfig::highway)
target_compile_definitions(topics_test PRIVATE
  CHECKPOINTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/checkpoints")
