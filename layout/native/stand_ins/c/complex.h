#pragma once
#ifndef __cplusplus
#define complex _Complex
#endif
