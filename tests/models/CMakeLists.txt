groundswell_test(models_test
  SOURCES contract_test.cc feed.cc kernels_test.cc methods_test.cc rig.cc topics_test.cc
  LIBRARIES groundswell::models groundswell::models_proto PkgConfig::highway)
