package hivec.bridge;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/** Hadoop's file systems under one configuration. Any number of threads may use it. */
final class HadoopFiles {
  /** In the order of HadoopFileSystem.cpp. Each takes the handle of a configuration and a path. */
  private enum Call {
    /** Takes a class path and properties. Gives a handle. */
    CONFIGURE,
    /** Gives whether the path exists, and then its status. */
    STATUS,
    /** Gives a flag, a name and a status for each entry, and then a flag that is off. */
    LIST,
    /** Takes an offset and a length. Gives those bytes. */
    READ,
    CREATE,
    /** Takes bytes for a file that was created. */
    APPEND,
    CLOSE,
    MAKE_DIRECTORIES,
    REMOVE,
    /** Takes the new path. */
    RENAME
  }

  private static final List<HadoopFiles> ALL = new ArrayList<>();
  private static final Map<Map<String, String>, Integer> HANDLES = new HashMap<>();
  private static ClassLoader loader;

  private final Configuration configuration = new Configuration();
  private final Map<String, FileSystem> systems = new HashMap<>();
  private final Map<Path, OutputStream> outputs = new ConcurrentHashMap<>();

  private HadoopFiles(Map<String, String> properties) {
    properties.forEach(configuration::set);
    if (ALL.isEmpty()) {
      UserGroupInformation.setConfiguration(configuration);
    }
  }

  static void serve(Input in, Output out) throws IOException {
    Call call = Call.values()[in.count()];
    int handle = in.count();
    String path = in.text();
    // Hadoop looks for its files and classes through the thread's loader.
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try {
      if (call == Call.CONFIGURE) {
        out.count(configure(in));
      } else {
        get(handle).serve(call, new Path(path), in, out);
      }
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static synchronized int configure(Input in) throws IOException {
    URL[] entries = in.classPath();
    if (loader == null) {
      loader = new URLClassLoader(entries, HadoopFiles.class.getClassLoader());
    }
    Thread.currentThread().setContextClassLoader(loader);
    return HANDLES.computeIfAbsent(in.properties(), properties -> {
      ALL.add(new HadoopFiles(properties));
      return ALL.size() - 1;
    });
  }

  private static synchronized HadoopFiles get(int handle) {
    Thread.currentThread().setContextClassLoader(loader);
    return ALL.get(handle);
  }

  /** Hadoop's own cache would give that of another configuration. */
  private synchronized FileSystem systemOf(Path path) throws IOException {
    URI uri = path.toUri();
    String key = uri.getScheme() + "://" + uri.getAuthority();
    if (!systems.containsKey(key)) {
      systems.put(key, FileSystem.newInstance(uri, configuration));
    }
    return systems.get(key);
  }

  private void serve(Call call, Path path, Input in, Output out) throws IOException {
    FileSystem system = systemOf(path);
    switch (call) {
      case STATUS:
        FileStatus status = statusOf(system, path);
        out.flag(status != null);
        if (status != null) {
          write(status, out);
        }
        break;
      case LIST:
        list(system, path, out);
        break;
      case READ:
        read(system, path, in, out);
        break;
      case CREATE:
        outputs.put(path, system.create(path));
        break;
      case APPEND:
        outputs.get(path).write(in.bytes());
        break;
      case CLOSE:
        outputs.remove(path).close();
        break;
      case MAKE_DIRECTORIES:
        require(system.mkdirs(path));
        break;
      case REMOVE:
        require(system.delete(path, true) || !system.exists(path));
        break;
      default:
        rename(system, path, new Path(in.text()));
    }
  }

  private static FileStatus statusOf(FileSystem system, Path path) throws IOException {
    try {
      return system.getFileStatus(path);
    } catch (FileNotFoundException missing) {
      return null;
    }
  }

  /** The links of a mount table count as directories. */
  private static void write(FileStatus status, Output out) {
    out.flag(!status.isFile())
        .integer(status.isFile() ? status.getLen() : 0)
        .integer(status.getModificationTime());
  }

  private static void list(FileSystem system, Path directory, Output out) throws IOException {
    FileStatus own = statusOf(system, directory);
    if (own != null && !own.isFile()) {
      for (FileStatus entry : system.listStatus(directory)) {
        write(entry, out.flag(true).text(entry.getPath().getName()));
      }
    }
    out.flag(false);
  }

  private static void read(FileSystem system, Path path, Input in, Output out) throws IOException {
    long offset = in.integer();
    byte[] bytes = new byte[in.count()];
    try (FSDataInputStream stream = system.open(path)) {
      stream.readFully(offset, bytes);
    }
    out.bytes(bytes, bytes.length);
  }

  /** HDFS does not replace a file. */
  private static void rename(FileSystem system, Path from, Path to) throws IOException {
    FileStatus old = statusOf(system, to);
    if (old != null && system.exists(from)) {
      require(old.isFile() && system.delete(to, false));
    }
    require(system.rename(from, to));
  }

  private static void require(boolean succeeded) {
    if (!succeeded) {
      throw new Failure.Refusal(Failure.Kind.THREW, "refused, and gave no cause");
    }
  }
}
