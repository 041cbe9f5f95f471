# Built only on request: cmake --build build --target microbenchmarks
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  return()
endif()

add_executable(microbenchmarks EXCLUDE_FROM_ALL kernels_benchmark.cc tokenizer_benchmark.cc)
target_link_libraries(microbenchmarks PRIVATE
  groundswell::topics groundswell::text groundswell::warnings benchmark::benchmark_main)
