find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(core)
add_subdirectory(text)
add_subdirectory(models)
add_subdirectory(models/bursts)
