groundswell_test(eval_test
  SOURCES scores_test.cc
  LIBRARIES groundswell::eval)
