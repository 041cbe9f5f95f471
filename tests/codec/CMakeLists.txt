groundswell_test(codec_test
  SOURCES headline_test.cc redactor_test.cc shown_test.cc stored_test.cc
  LIBRARIES groundswell::codec)
