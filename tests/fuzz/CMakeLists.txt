# A project of its own, so that the usual build needs no libFuzzer. run.sh builds it.
cmake_minimum_required(VERSION 3.25)
project(groundswell_fuzz LANGUAGES C CXX)

set(BUILD_TESTING OFF CACHE BOOL "")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=fuzzer,address,undefined)
include(../../cmake/dependencies.cmake)
add_subdirectory(../.. groundswell EXCLUDE_FROM_ALL)

add_executable(input_fuzzer input_fuzzer.cc)
target_link_libraries(input_fuzzer PRIVATE groundswell::codec groundswell::ingest simdjson::simdjson)

add_executable(unpacker_fuzzer unpacker_fuzzer.cc ../../service/feed/archive_reader.cc
  ../../service/feed/unpacker.cc)
target_link_libraries(unpacker_fuzzer PRIVATE
  groundswell::core LibArchive::LibArchive PkgConfig::zstd ZLIB::ZLIB)
