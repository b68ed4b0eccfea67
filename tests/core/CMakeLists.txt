keymaze_test(core_tests
  check_test.cpp kernels_test.cpp many_keys_test.cpp maze_test.cpp one_key_test.cpp text_test.cpp)
keymaze_fuzzer(fuzz_text fuzz_text.cpp)
