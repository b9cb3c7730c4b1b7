# Packs what ./dev package built. The libraries are pinned as in environment.yml.
package:
  name: hivec
  version: 0.1.0

build:
  script:
    content: cmake --install "$HIVEC_BUILD" --prefix "$PREFIX" --strip
    env:
      HIVEC_BUILD: ${{ env.get("HIVEC_BUILD") }}

requirements:
  run:
    - __glibc >=2.28
    - libgcc >=15
    - libstdcxx >=15
    - bzip2 1.0.*
    - fmt 12.2.*
    - libarrow 25.0.0.* *cpu
    - libdeflate 1.26.*
    - libedit 3.1.*
    - libhwy 1.4.*
    - libiconv
    - libparquet 25.0.0.*
    - libpq 18.*
    - libthrift 0.22.0.*
    - libzlib 1.3.*
    - lz4-c 1.10.*
    - mariadb-connector-c 3.4.*
    - openssl >=3.6.5,<4
    - orc 2.3.1.*
    - pcre2 10.47.*
    - pugixml 1.15.*
    - simdjson 4.6.*
    - snappy 1.2.*
    - tzdata
    - yaml-cpp 0.8.*
    - zlib-ng 2.3.*
    - zstd 1.5.*

tests:
  - script:
      - test "$(hivec --temp -S -e 'create table t stored as parquet as select 7 as n; select n from t')" = 7

about:
  summary: Apache Hive's compiler, metastore and executor as one native program
