keymaze_test(core_tests
  bounds_test.cpp check_test.cpp drawn_levels_test.cpp findings_test.cpp general_test.cpp idle_cells_test.cpp
  kernels_test.cpp many_keys_test.cpp maze_test.cpp mechanics_twin_test.cpp
  minigrid_test.cpp one_key_test.cpp own_rules_test.cpp repair_test.cpp signature_test.cpp
  techniques_test.cpp text_test.cpp tour_test.cpp unpacking_test.cpp)
keymaze_fuzzer(fuzz_script fuzz_script.cpp)
keymaze_fuzzer(fuzz_text fuzz_text.cpp)

keymaze_test(batch_tests batch_test.cpp)
