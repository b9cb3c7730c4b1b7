package hivec.bridge;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Loads the classes of a session's JARs. As in Hive, a class that Hive has too is Hive's. Sessions
 * with the same JARs and time zone share one, so that a class is loaded and compiled once.
 */
final class UserLoader extends URLClassLoader {
  private static final Map<String, Integer> HANDLES = new HashMap<>();
  private static final List<UserLoader> LOADERS = new ArrayList<>();

  /** What each class's static initializer threw, which Java reports only the first time. */
  final Map<String, Throwable> failedInitializers = new ConcurrentHashMap<>();

  private UserLoader(URL[] jars) {
    super(jars, UserLoader.class.getClassLoader());
  }

  static synchronized int open(Input in) throws MalformedURLException {
    URL[] jars = in.classPath();
    return HANDLES.computeIfAbsent(in.text() + TimeZone.getDefault().getID(), key -> {
      LOADERS.add(new UserLoader(jars));
      return LOADERS.size() - 1;
    });
  }

  static synchronized UserLoader get(int handle) {
    return LOADERS.get(handle);
  }

  /** Whether the class comes from a user's JAR. A fat one may hold all of Hive as well. */
  boolean isUsers(String className) {
    Class<?> loaded = findLoadedClass(className);
    return loaded != null && loaded.getClassLoader() == this;
  }
}
