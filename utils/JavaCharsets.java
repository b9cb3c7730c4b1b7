// Lists the running JDK's character sets for java_charsets.py. Each takes three lines: its most
// bytes for a character and its names; BYTES:CODE for what it decodes; the same for what it
// encodes.
import java.nio.*;
import java.nio.charset.*;
import java.util.*;

public class JavaCharsets {
  static final CharBuffer characters = CharBuffer.allocate(8);
  static final ByteBuffer bytes = ByteBuffer.allocate(32);

  static String entry(byte[] sequence, int codePoint) {
    StringBuilder text = new StringBuilder();
    for (byte part : sequence) text.append(Integer.toHexString(0x100 | part & 0xFF), 1, 3);
    return text + ":" + Integer.toHexString(codePoint);
  }

  /** Whether the sequence is whole, and stands for something. */
  static boolean decode(CharsetDecoder decoder, byte[] sequence, Set<String> entries) {
    characters.clear();
    if (decoder.reset().decode(ByteBuffer.wrap(sequence), characters, true).isError())
      return false;
    characters.flip();
    if (characters.codePoints().count() == 1)
      entries.add(entry(sequence, Character.codePointAt(characters, 0)));
    return true;
  }

  public static void main(String[] tabled) {
    if (!System.getProperty("java.version").startsWith("1.8."))
      throw new IllegalStateException("this needs JDK 8");
    for (Charset set : Charset.availableCharsets().values()) {
      int width = set.canEncode() ? (int) set.newEncoder().maxBytesPerChar() : 0;
      System.out.println(
          width + " " + set.name() + " " + String.join(" ", new TreeSet<>(set.aliases())));
      Set<String> decoded = new LinkedHashSet<>(), encoded = new LinkedHashSet<>();
      if (width == 1 || Arrays.asList(tabled).contains(set.name())) {
        CharsetDecoder decoder = set.newDecoder();
        for (int first = 0; first < 256; first++)
          if (!decode(decoder, new byte[] {(byte) first}, decoded) && width > 1)
            for (int second = 0; second < 256; second++)
              decode(decoder, new byte[] {(byte) first, (byte) second}, decoded);
        CharsetEncoder encoder = set.newEncoder();
        for (int c = 0; c < (width == 1 ? 0x10000 : 0x30000); c++) {
          bytes.clear();
          if (encoder.reset().encode(CharBuffer.wrap(Character.toChars(c)), bytes, true).isError())
            continue;
          encoder.flush(bytes);
          byte[] sequence = Arrays.copyOf(bytes.array(), bytes.position());
          encoded.add(entry(sequence, c));
          decode(decoder, sequence, decoded);
        }
      }
      System.out.println(String.join(" ", decoded));
      System.out.println(String.join(" ", encoded));
    }
  }
}
