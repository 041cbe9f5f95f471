groundswell_test(text_test SOURCES byte_map_test.cc clues_test.cc name_test.cc tokenizer_test.cc vocabulary_test.cc LIBRARIES groundswell::text PkgConfig::highway)
