groundswell_test(notify_test SOURCES courier_test.cc LIBRARIES groundswell::notify LABEL threads)
