package hivec.bridge;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.io.Text;

/**
 * Reads a request. Wire.h has the format. The whole of it is first copied to an array, where small
 * values are read several times as fast as from a direct buffer.
 */
final class Input {
  private static final int MOST_KEPT = 1 << 22;
  private static final ThreadLocal<byte[]> KEPT = ThreadLocal.withInitial(() -> new byte[0]);

  /**
   * Where the row starts that a failure is to be blamed on, and its number; -1 when there is none.
   */
  int rowStart = -1;
  int rowNumber = -1;

  private final byte[] bytes;
  private int position;

  Input(ByteBuffer request) {
    int size = request.remaining();
    if (KEPT.get().length < size && size <= MOST_KEPT) {
      KEPT.set(new byte[2 * size]);
    }
    bytes = KEPT.get().length < size ? new byte[size] : KEPT.get();
    request.get(bytes, 0, size);
  }

  int position() {
    return position;
  }

  void seek(int to) {
    position = to;
  }

  void endRows() {
    rowStart = -1;
  }

  byte octet() {
    return bytes[position++];
  }

  boolean flag() {
    return octet() != 0;
  }

  int count() {
    int at = position;
    position += Integer.BYTES;
    return bytes[at] & 0xff | (bytes[at + 1] & 0xff) << 8 | (bytes[at + 2] & 0xff) << 16
        | bytes[at + 3] << 24;
  }

  long integer() {
    return count() & 0xffffffffL | (long) count() << 32;
  }

  double real() {
    return Double.longBitsToDouble(integer());
  }

  byte[] bytes() {
    int length = count();
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }

  Text writableText() {
    int length = count();
    Text text = new Text();
    text.set(bytes, position, length);
    position += length;
    return text;
  }

  String text() {
    int length = count();
    int begin = position;
    position += length;
    int bits = 0;
    for (int i = begin; i < position; i++) {
      bits |= bytes[i];
    }
    // Java 8's decoder takes several times as long as widening ASCII does.
    return bits >= 0 ? new String(bytes, 0, begin, length)
                     : new String(bytes, begin, length, StandardCharsets.UTF_8);
  }

  URL[] classPath() throws MalformedURLException {
    URL[] entries = new URL[count()];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = new File(text()).toURI().toURL();
    }
    return entries;
  }

  Map<String, String> properties() {
    Map<String, String> properties = new LinkedHashMap<>();
    for (int left = count(); left > 0; left--) {
      properties.put(text(), text());
    }
    return properties;
  }
}
