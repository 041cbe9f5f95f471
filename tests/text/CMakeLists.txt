groundswell_test(text_test SOURCES tokenizer_test.cc vocabulary_test.cc LIBRARIES groundswell::text)
