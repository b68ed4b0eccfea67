keymaze_test(editor_tests ldtk_test.cpp legend_test.cpp tiled_test.cpp)
keymaze_fuzzer(fuzz_editor fuzz_editor.cpp)
keymaze_fuzzer(fuzz_legend fuzz_legend.cpp)
keymaze_fuzzer(fuzz_sokoban fuzz_sokoban.cpp)
