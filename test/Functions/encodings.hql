-- Encodings, digests, ciphers and masks.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select ascii('A'), ascii(''), ascii('é'), chr(65), chr(321.5), hex(chr(200)), length(chr(-1));
-- CHECK: 65 0 -61 A A C388 0
select hex(255), hex(-1), hex('é'), hex(unhex('abc')), hex(unhex('xy')), base64(binary('hive')),
  hex(unbase64('-_ -_'));
-- CHECK-NEXT: FF FFFFFFFFFFFFFFFF C3A9 0ABC NULL aGl2ZQ== FBFFBF
select hex(encode('é€', 'UTF-16')), hex(encode('é', 'UTF8')), hex(encode('é', 'ISO-8859-1')),
  decode(unhex('fffee900'), 'UTF-16');
-- CHECK-NEXT: FEFF00E920AC C3A9 E9 é
select crc32('hive'), md5('hive'), sha1(binary('hive'));
-- CHECK-NEXT: 3698179064 8a4ac216fb230da3834de641b3e5d0f7 801d027309b0f931b1c155dc9f844a295cd51a2b
select sha2('hive', 224), sha2('hive', 100);
-- CHECK-NEXT: 0e279eb0e374cd1b96e8c2465e2c94d9b71d515ec543f8c4fdd4e6d3 NULL
select hex(aes_encrypt('hive', 'sixteen byte key')), hex(aes_encrypt('hive', 'short'));
-- CHECK-NEXT: 1714E71CA19652438176861F5D3DC9AC NULL
select decode(aes_decrypt(aes_encrypt('hive', 'sixteen byte key'), 'sixteen byte key'), 'UTF-8'),
  hex(aes_decrypt(binary('x'), 'sixteen byte key'));
-- CHECK-NEXT: hive NULL
select hash(1, 'é', 1.50, array(1L, 2L), map(1, 2)), length(uuid()), uuid() = uuid();
-- CHECK-NEXT: -57554225 36 false
select mask('Aé-É9'), mask('Ab-9', 'U', 'l', '#', '*'), mask(-987), mask(1.5),
  mask(date '2021-03-04'), mask(date '2021-03-04', -1, -1, -1, -1, -1, 1, 0, -1);
-- CHECK-NEXT: Xx-Xn Ul*# -111 NULL 1900-01-01 2021-01-01
select mask_first_n('Abcdef'), mask_last_n('Abcdef', 2), mask_show_first_n(98765, 2),
  mask_show_last_n(98765, 2), mask_hash('hive');
-- CHECK-NEXT: Xxxxef Abcdxx 98111 11165 8a4ac216fb230da3834de641b3e5d0f7
