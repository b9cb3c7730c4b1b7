package hivec.bridge;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/** A class that a request names, and what Hive would give it of the session. */
final class UserClass {
  /** Whether a user's class, or one that it extends, names Hive's SessionState. */
  private static final Map<Class<?>, Boolean> USES_SESSION = new ConcurrentHashMap<>();

  final UserLoader loader;
  final Class<?> type;
  private final Map<String, String> settings;

  /** Reading Hadoop's defaults takes longer than most statements, so it is done once, if at all. */
  private static final class Defaults {
    static final Configuration HADOOP = new Configuration();

    static {
      HADOOP.size();
    }
  }

  UserClass(UserLoader loader, Input in) throws ClassNotFoundException {
    this.loader = loader;
    type = Class.forName(in.text(), false, loader);
    settings = in.properties();
  }

  Object newInstance() throws ReflectiveOperationException {
    return construct(type);
  }

  static <T> T construct(Class<T> type) throws ReflectiveOperationException {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0 && !Modifier.isAbstract(type.getModifiers())) {
        constructor.setAccessible(true);
        return type.cast(constructor.newInstance());
      }
    }
    throw new Failure.Refusal(Failure.Kind.NOT_A_FUNCTION,
        "cannot be made, since " + type.getName()
            + " is abstract or has no constructor without parameters");
  }

  private <T extends Configuration> T withSettings(T configuration) {
    configuration.setClassLoader(loader);
    settings.forEach(configuration::set);
    return configuration;
  }

  Configuration configuration() {
    return withSettings(new Configuration(Defaults.HADOOP));
  }

  /** Calls configure(), as a task does, if the object has one of its own. */
  void configure(Object function, Class<?> base, Consumer<MapredContext> configure)
      throws NoSuchMethodException {
    if (function.getClass().getMethod("configure", MapredContext.class).getDeclaringClass()
        != base) {
      MapredContext context = MapredContext.init(true, withSettings(new JobConf(Defaults.HADOOP)));
      context.setReporter(Reporter.NULL);
      configure.accept(context);
    }
  }

  /** A SessionState takes a second to make, so only a class that names it gets one. */
  void provideSession() throws IOException {
    if (!USES_SESSION.containsKey(type)) {
      USES_SESSION.put(type, namesSessionState(type));
    }
    if (USES_SESSION.get(type)) {
      SessionState.setCurrentSessionState(new SessionState(withSettings(new HiveConf())));
    }
  }

  private boolean namesSessionState(Class<?> candidate) throws IOException {
    if (candidate == null || candidate.getClassLoader() != loader) {
      return false;
    }
    ByteArrayOutputStream code = new ByteArrayOutputStream();
    try (InputStream stream =
             loader.findResource(UserLoader.resourceOf(candidate.getName())).openStream()) {
      org.apache.hadoop.io.IOUtils.copyBytes(stream, code, 4096);
    }
    return code.toString("ISO-8859-1").contains("hive/ql/session/SessionState")
        || namesSessionState(candidate.getSuperclass());
  }
}
