package hivec.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Writes a reply, in a direct buffer that its thread uses again. Wire.h has the format. */
final class Output {
  private static final int FIRST_CAPACITY = 1 << 16;
  private static final int MOST_KEPT = 1 << 26;
  private static final ThreadLocal<Output> OWN = ThreadLocal.withInitial(Output::new);

  private ByteBuffer buffer = allocate(FIRST_CAPACITY);

  static Output ofThread() {
    return OWN.get();
  }

  private static ByteBuffer allocate(int capacity) {
    return ByteBuffer.allocateDirect(capacity).order(ByteOrder.LITTLE_ENDIAN);
  }

  Output restart() {
    if (buffer.capacity() > MOST_KEPT) {
      buffer = allocate(FIRST_CAPACITY);
    }
    buffer.clear();
    return count(0);
  }

  ByteBuffer finish() {
    return buffer.putInt(0, buffer.position() - Integer.BYTES);
  }

  int position() {
    return buffer.position();
  }

  private ByteBuffer room(int size) {
    if (buffer.remaining() < size) {
      long needed = (long) buffer.position() + size;
      if (needed > Integer.MAX_VALUE) {
        throw new OutOfMemoryError("the results of one batch exceed 2 GB");
      }
      buffer.flip();
      buffer = allocate((int) Math.min(2 * needed, Integer.MAX_VALUE)).put(buffer);
    }
    return buffer;
  }

  Output flag(boolean value) {
    room(1).put((byte) (value ? 1 : 0));
    return this;
  }

  Output count(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  Output integer(long value) {
    room(Long.BYTES).putLong(value);
    return this;
  }

  Output real(double value) {
    room(Double.BYTES).putDouble(value);
    return this;
  }

  Output bytes(byte[] value, int length) {
    count(length).room(length).put(value, 0, length);
    return this;
  }

  Output text(String value) {
    byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
    return bytes(bytes, bytes.length);
  }

  /** Drops what was written from this position on. */
  void truncate(int position) {
    buffer.position(position);
  }
}
