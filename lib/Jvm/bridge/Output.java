package hivec.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Writes a reply. Wire.h has the format. It is put together in an array, and then copied to a
 * direct buffer; its thread uses both again.
 */
final class Output {
  private static final int FIRST_CAPACITY = 1 << 16;
  private static final int MOST_KEPT = 1 << 26;
  private static final int LONGEST = Integer.MAX_VALUE - 16;
  private static final ThreadLocal<byte[]> ARRAY =
      ThreadLocal.withInitial(() -> new byte[FIRST_CAPACITY]);
  private static final ThreadLocal<ByteBuffer> REPLY =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(0));

  private byte[] bytes = ARRAY.get();
  private int position;

  /** The length of what was written, and then that. */
  ByteBuffer finish() {
    ARRAY.set(bytes.length > MOST_KEPT ? new byte[FIRST_CAPACITY] : bytes);
    if (REPLY.get().capacity() != Integer.BYTES + bytes.length) {
      REPLY.set(ByteBuffer.allocateDirect(Integer.BYTES + bytes.length));
    }
    ByteBuffer reply = REPLY.get().order(ByteOrder.LITTLE_ENDIAN);
    reply.clear();
    return reply.putInt(position).put(bytes, 0, position);
  }

  int position() {
    return position;
  }

  /** Drops what was written from this position on. */
  void truncate(int to) {
    position = to;
  }

  /** Gives the place of this many more bytes. */
  private int claim(int size) {
    if (bytes.length - position < size) {
      if (LONGEST - position < size) {
        throw new OutOfMemoryError("the results of one batch exceed 2 GB");
      }
      bytes = Arrays.copyOf(bytes, (int) Math.min(2L * (position + size), LONGEST));
    }
    position += size;
    return position - size;
  }

  Output flag(boolean value) {
    int at = claim(1);
    bytes[at] = (byte) (value ? 1 : 0);
    return this;
  }

  Output count(int value) {
    int at = claim(Integer.BYTES);
    bytes[at + 3] = (byte) (value >> 24);
    bytes[at + 2] = (byte) (value >> 16);
    bytes[at + 1] = (byte) (value >> 8);
    bytes[at] = (byte) value;
    return this;
  }

  Output integer(long value) {
    return count((int) value).count((int) (value >> 32));
  }

  Output real(double value) {
    return integer(Double.doubleToRawLongBits(value));
  }

  Output bytes(byte[] value, int length) {
    int at = count(length).claim(length);
    System.arraycopy(value, 0, bytes, at, length);
    return this;
  }

  Output text(String value) {
    // Java 8's encoder takes several times as long as narrowing ASCII does.
    int start = position;
    int at = count(value.length()).claim(value.length());
    int bits = 0;
    byte[] target = bytes;
    for (int i = 0; i < value.length(); i++) {
      char unit = value.charAt(i);
      bits |= unit;
      target[at + i] = (byte) unit;
    }
    if (bits < 0x80) {
      return this;
    }
    truncate(start);
    byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
    return bytes(encoded, encoded.length);
  }
}
