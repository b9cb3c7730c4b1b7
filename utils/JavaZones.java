// Writes lib/Java/Zones/ZoneNames.def from the JDK that runs it, which must be 8, as Hive 2's is:
//   javac -d /tmp utils/JavaZones.java && java -cp /tmp JavaZones > lib/Java/Zones/ZoneNames.def

import java.text.DateFormatSymbols;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;

public class JavaZones {
  /** SimpleDateFormat takes the first zone that has a name, so its order is kept. */
  static Set<String> idsInParsingOrder() {
    Set<String> known = new TreeSet<>(Arrays.asList(TimeZone.getAvailableIDs()));
    Set<String> ids = new LinkedHashSet<>();
    for (String[] names : DateFormatSymbols.getInstance(Locale.US).getZoneStrings())
      if (known.contains(names[0]))
        ids.add(names[0]);
    ids.addAll(known);
    return ids;
  }

  static String rulesOf(String id) {
    ZoneId zone = ZoneId.of(id, ZoneId.SHORT_IDS);
    ZoneRules rules = zone.getRules();
    if (rules.isFixedOffset())
      return "";
    // The zone database has dropped these.
    if (id.startsWith("SystemV/"))
      return id.substring("SystemV/".length()) + ",M4.5.0,M10.5.0";
    return zone.getId();
  }

  public static void main(String[] arguments) {
    System.out.printf(
        "// Java's time zones, in the order in which it tries their names. Written by%n"
            + "// utils/JavaZones.java under JDK %s.%n"
            + "// HIVEC_JAVA_ZONE(Id, Rules, StandardOffset, Saving, then the long and the short "
            + "name%n"
            + "// of standard time, and those of daylight time)%n%n",
        System.getProperty("java.version"));
    for (String id : idsInParsingOrder()) {
      TimeZone zone = TimeZone.getTimeZone(id);
      System.out.printf("HIVEC_JAVA_ZONE(\"%s\", \"%s\", %d, %d", id, rulesOf(id),
          zone.getRawOffset() / 1000, zone.getDSTSavings() / 1000);
      for (boolean daylight : new boolean[] {false, true})
        for (int style : new int[] {TimeZone.LONG, TimeZone.SHORT})
          System.out.printf(", \"%s\"", zone.getDisplayName(daylight, style, Locale.US));
      System.out.println(")");
    }
    System.out.printf("%n#undef HIVEC_JAVA_ZONE%n");
  }
}
