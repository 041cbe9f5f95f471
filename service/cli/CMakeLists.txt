groundswell_library(cli
  backup.cc command.cc evaluate.cc file_run.cc inspect.cc progress_bar.cc publish.cc
  reading_notes.cc replay.cc report.cc scratch.cc serve.cc)
target_link_libraries(groundswell_cli
  PUBLIC groundswell::runtime
  PRIVATE groundswell::eval spdlog::spdlog Threads::Threads)

add_executable(groundswell main.cc)
target_link_libraries(groundswell PRIVATE groundswell::cli groundswell::warnings CLI11::CLI11)
target_compile_definitions(groundswell PRIVATE GROUNDSWELL_VERSION="${PROJECT_VERSION}")
set_target_properties(groundswell PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
