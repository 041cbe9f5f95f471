groundswell_library(models registry.cc)
target_link_libraries(groundswell_models PUBLIC groundswell::core groundswell::text)

add_subdirectory(bursts)
