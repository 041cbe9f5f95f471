groundswell_test(codec_test
  SOURCES redactor_test.cc shown_test.cc stored_test.cc
  LIBRARIES groundswell::codec)
