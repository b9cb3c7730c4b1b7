package hivec.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads a request. Wire.h has the format. */
final class Input {
  private final ByteBuffer buffer;

  Input(ByteBuffer buffer) {
    this.buffer = buffer.order(ByteOrder.LITTLE_ENDIAN);
  }

  int position() {
    return buffer.position();
  }

  void seek(int position) {
    buffer.position(position);
  }

  byte octet() {
    return buffer.get();
  }

  boolean flag() {
    return buffer.get() != 0;
  }

  int count() {
    return buffer.getInt();
  }

  long integer() {
    return buffer.getLong();
  }

  double real() {
    return buffer.getDouble();
  }

  byte[] bytes() {
    byte[] bytes = new byte[count()];
    buffer.get(bytes);
    return bytes;
  }

  String text() {
    return new String(bytes(), StandardCharsets.UTF_8);
  }

  Map<String, String> properties() {
    Map<String, String> properties = new LinkedHashMap<>();
    for (int left = count(); left > 0; left--) {
      properties.put(text(), text());
    }
    return properties;
  }
}
