groundswell_test(feed_test
  SOURCES embedded_log_test.cc files_test.cc
  LIBRARIES groundswell::feed LibArchive::LibArchive)
