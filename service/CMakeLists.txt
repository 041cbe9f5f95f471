add_subdirectory(core)
add_subdirectory(text)
add_subdirectory(models)
