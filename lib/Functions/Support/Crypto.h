// OpenSSL's functions, loaded at their first use: CRYPTO(RAND_bytes)(Bytes, Size).
#pragma once

#include "Basic/LazyLibrary.h"

#include <openssl/evp.h>
#include <openssl/rand.h>

#define CRYPTO(Name) HIVEC_LAZY("libcrypto.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION), Name)
