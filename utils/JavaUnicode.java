// Writes lib/Java/Unicode.def from what the running JDK, which must be version 8, answers.
//
//     javac -d /tmp utils/JavaUnicode.java && java -cp /tmp JavaUnicode > lib/Java/Unicode.def
import java.lang.Character.UnicodeBlock;
import java.lang.Character.UnicodeScript;
import java.lang.reflect.Field;
import java.util.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;

public class JavaUnicode {
  static final int END = Character.MAX_CODE_POINT + 1;

  /** The JDK lists these names only in private tables. */
  static Set<String> keysOf(String className, String fieldName) throws Exception {
    Field field = Class.forName(className).getDeclaredField(fieldName);
    field.setAccessible(true);
    Set<String> keys = new TreeSet<>();
    for (Object key : ((Map<?, ?>) field.get(null)).keySet()) keys.add(key.toString());
    return keys;
  }

  static String ranges(BitSet members) {
    StringJoiner text = new StringJoiner(" ");
    for (int first = members.nextSetBit(0); first >= 0;) {
      int end = members.nextClearBit(first);
      text.add(
          end == first + 1 ? String.format("%X", first) : String.format("%X-%X", first, end - 1));
      first = members.nextSetBit(end);
    }
    return text.toString();
  }

  static void printSets(String kind, Set<String> names, Function<String, BitSet> membersOf) {
    Map<String, StringJoiner> namesByRanges = new LinkedHashMap<>();
    for (String name : names)
      namesByRanges.computeIfAbsent(ranges(membersOf.apply(name)), key -> new StringJoiner("|"))
          .add(name);
    namesByRanges.forEach((ranges, joined)
                              -> System.out.printf("HIVEC_SET(%s, \"%s\",%s\"%s\")%n", kind, joined,
                                  ranges.length() > 40 ? "\n  " : " ",
                                  ranges.replaceAll("(.{80,}? )", "$1\"\n  \"")));
  }

  static Function<String, BitSet> matching(String format) {
    return name -> {
      Matcher matcher = Pattern.compile(String.format(format, name)).matcher("");
      BitSet members = new BitSet();
      for (int c = 0; c < END; c++)
        if (matcher.reset(new String(Character.toChars(c))).matches())
          members.set(c);
      return members;
    };
  }

  static <T> Function<String, BitSet> partition(
      IntFunction<T> partOf, Function<String, T> partNamed) {
    Map<T, BitSet> parts = new HashMap<>();
    for (int c = 0; c < END; c++)
      parts.computeIfAbsent(partOf.apply(c), key -> new BitSet()).set(c);
    return name -> parts.getOrDefault(partNamed.apply(name), new BitSet());
  }

  static void printCases() {
    for (int c = 0; c < END; c++) {
      int upper = Character.toUpperCase(c), lower = Character.toLowerCase(c),
          title = Character.toTitleCase(c);
      if (upper != c || lower != c || title != c)
        System.out.printf("HIVEC_CASE(0x%X, 0x%X, 0x%X, 0x%X)%n", c, upper, lower, title);
    }
    for (int c = 0; c < END; c++) {
      int[] upper =
          new String(Character.toChars(c)).toUpperCase(Locale.ROOT).codePoints().toArray();
      if (upper.length > 1)
        System.out.printf("HIVEC_LONG_UPPER_CASE(0x%X, %s)%n", c,
            Arrays.stream(upper)
                .mapToObj(part -> String.format("0x%X", part))
                .collect(Collectors.joining(", ")));
    }
  }

  public static void main(String[] arguments) throws Exception {
    System.out.println(
        "// Unicode as JDK 8 knows it. Written by utils/JavaUnicode.java; do not edit.");
    System.out.println("//   HIVEC_SET(Kind, names parted by |, ranges of code points)");
    System.out.println("//   HIVEC_CASE(code point, upper, lower, title), in order");
    System.out.println(
        "//   HIVEC_LONG_UPPER_CASE(code point, the several that are its upper case...), in order");
    String[] macros = {"HIVEC_SET", "HIVEC_CASE", "HIVEC_LONG_UPPER_CASE"};
    for (String macro : macros)
      System.out.printf("#ifndef %s%n#define %s(...)%n#endif%n", macro, macro);

    printSets("Category", keysOf("java.util.regex.Pattern$CharPropertyNames", "map"),
        matching("\\p{%s}"));
    Set<String> properties = keysOf("java.util.regex.UnicodeProp", "aliases");
    for (Object property : Class.forName("java.util.regex.UnicodeProp").getEnumConstants())
      properties.add(property.toString());
    printSets("Property", properties, matching("\\p{Is%s}"));
    printSets("Block", keysOf("java.lang.Character$UnicodeBlock", "map"),
        partition(UnicodeBlock::of, UnicodeBlock::forName));
    Set<String> scripts = keysOf("java.lang.Character$UnicodeScript", "aliases");
    for (UnicodeScript script : UnicodeScript.values()) scripts.add(script.name());
    printSets("Script", scripts, partition(UnicodeScript::of, UnicodeScript::forName));
    printCases();

    for (String macro : macros) System.out.printf("#undef %s%n", macro);
  }
}
