// Keeps all of Arrow and Parquet on the system's allocator.
//
// Arrow's default is its own copy of mimalloc, which takes the thread that loaded the library for
// the main one, and crashes on a later thread once that one has ended. Parts of libparquet take the
// default pool whatever their properties say. The loader searches this module before the libraries
// that it needs, so they all call this definition.
#include <arrow/memory_pool.h>

arrow::MemoryPool *arrow::default_memory_pool() { return system_memory_pool(); }
