groundswell_library(config checks.cc file.cc load.cc nearest.cc settings.cc)
target_link_libraries(groundswell_config
  PUBLIC groundswell::api groundswell::engine groundswell::ingest
  PRIVATE PkgConfig::yaml)
