#pragma pop_macro("__GNUC__")
#pragma pop_macro("__GNUC_MINOR__")
#pragma pop_macro("__MINGW32__")
#pragma pop_macro("__MINGW64__")
