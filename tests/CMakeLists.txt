find_package(GTest REQUIRED)
include(GoogleTest)
add_custom_target(unit_tests)

add_subdirectory(core)
add_subdirectory(text)
add_subdirectory(models)
add_subdirectory(models/bursts)
add_subdirectory(formats)
add_subdirectory(engine)
add_subdirectory(store)
add_subdirectory(feed)
add_subdirectory(notify)
add_subdirectory(app)

# fuzz/run.sh builds these with Clang. They are named here so that the linter has their flags.
add_library(fuzzers OBJECT EXCLUDE_FROM_ALL fuzz/input_fuzzer.cc fuzz/unpacker_fuzzer.cc)
target_link_libraries(fuzzers PRIVATE groundswell::feed groundswell::formats groundswell::warnings)
