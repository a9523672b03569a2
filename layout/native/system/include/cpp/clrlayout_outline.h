/* These headers are an outline of the C++ library: enough for a header to compile, and exact only where the standard
   fixes a layout. Whatever rests on code under `#if __clrlayout_unknown` is skipped, and not compared. */
#pragma once
#define __clrlayout_unknown(what) 1

#if defined _WIN32
#define _MSVC_STL_VERSION __clrlayout_unknown("the macro _MSVC_STL_VERSION")
#define _CPPLIB_VER __clrlayout_unknown("the macro _CPPLIB_VER")
#ifndef _ITERATOR_DEBUG_LEVEL
#define _ITERATOR_DEBUG_LEVEL __clrlayout_unknown("the macro _ITERATOR_DEBUG_LEVEL")
#endif
#elif defined __APPLE__
#define _LIBCPP_VERSION __clrlayout_unknown("the macro _LIBCPP_VERSION")
#elif defined __ANDROID__ || defined __EMSCRIPTEN__
#include <features.h>
#define _LIBCPP_VERSION __clrlayout_unknown("the macro _LIBCPP_VERSION")
#else
#include <features.h>
#define __GLIBCXX__ __clrlayout_unknown("the macro __GLIBCXX__")
#define _GLIBCXX_RELEASE __clrlayout_unknown("the macro _GLIBCXX_RELEASE")
#ifndef _GLIBCXX_USE_CXX11_ABI
#define _GLIBCXX_USE_CXX11_ABI __clrlayout_unknown("the macro _GLIBCXX_USE_CXX11_ABI")
#endif
#endif

/* This stands for all the macros whose names begin with __cpp_lib_. */
#if __clrlayout_unknown("a feature macro of the C++ library")
#define __clrlayout_cpp_lib
#endif
