groundswell_test(store_test
  SOURCES spool_test.cc store_test.cc
  LIBRARIES formats_reading groundswell::store)
