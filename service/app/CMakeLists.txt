groundswell_library(app
  config_file.cc file_run.cc load_config.cc progress_bar.cc replay.cc report.cc scratch.cc
  settings.cc signals.cc workers.cc)
target_link_libraries(groundswell_app
  PUBLIC groundswell::engine groundswell::feed groundswell::formats groundswell::store
  PRIVATE Boost::headers PkgConfig::yaml spdlog::spdlog Threads::Threads)

add_executable(groundswell main.cc)
target_link_libraries(groundswell PRIVATE groundswell::app groundswell::warnings CLI11::CLI11)
target_compile_definitions(groundswell PRIVATE GROUNDSWELL_VERSION="${PROJECT_VERSION}")
set_target_properties(groundswell PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
