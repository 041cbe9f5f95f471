groundswell_test(store_test SOURCES store_test.cc LIBRARIES groundswell::store)
