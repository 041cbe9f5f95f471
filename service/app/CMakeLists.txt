groundswell_library(app
  backup.cc checkpointer.cc command.cc config_checks.cc config_file.cc dead_letters.cc desk.cc evaluate.cc
  feed_monitor.cc file_run.cc follow_bluesky.cc inspect.cc load_config.cc logging.cc nearest.cc
  publish.cc publisher.cc reading_notes.cc
  progress_bar.cc recovery.cc replay.cc report.cc scratch.cc serve.cc service.cc settings.cc
  signals.cc timeouts.cc workers.cc)
target_link_libraries(groundswell_app
  PUBLIC groundswell::api groundswell::engine groundswell::feed groundswell::formats
         groundswell::notify groundswell::store
  PRIVATE Boost::headers PkgConfig::yaml spdlog::spdlog Threads::Threads)

add_executable(groundswell main.cc)
target_link_libraries(groundswell PRIVATE groundswell::app groundswell::warnings CLI11::CLI11)
target_compile_definitions(groundswell PRIVATE GROUNDSWELL_VERSION="${PROJECT_VERSION}")
set_target_properties(groundswell PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
