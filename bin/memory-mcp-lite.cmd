@echo off
rem Starts memory-mcp-lite on Windows, from a checkout or an installation. See docs/install.md.
setlocal DisableDelayedExpansion
for %%I in ("%~dp0..") do set "MML_ROOT=%%~fI"

set "MML_JAVA="
set "MML_TOO_OLD="
call :try_java MML_ROOT runtime\
if defined JAVA_HOME call :try_java JAVA_HOME
if defined MML_JAVA goto java_found
for %%I in (java.exe) do set "MML_ON_PATH=%%~$PATH:I"
if not defined MML_ON_PATH goto no_java
rem The java.exe on the PATH is often a stub, so ask it which Java is behind it.
set "MML_BEHIND="
for /f "tokens=1,2,*" %%A in ('^""%MML_ON_PATH%" -XshowSettings:properties -version 2^>^&1 ^<nul^"') do (
  if "%%A"=="java.home" set "MML_BEHIND=%%C"
)
if defined MML_BEHIND call :try_java MML_BEHIND
if not defined MML_JAVA goto no_java

:java_found
set "MML_BUILDS=%MML_ROOT%\libexec"
if not exist "%MML_ROOT%\app\pom.xml" goto choose_build
set "MML_BUILDS=%MML_ROOT%\.cache\builds"
call :read_current
rem The builder returns at once when nothing changed. Before the first build it runs from its source.
set MML_BUILDER="%MML_ROOT%\app\src\main\java\memorymcp\launch\CheckoutBuild.java"
if exist "%MML_JAR%" set MML_BUILDER=-cp "%MML_JAR%" memorymcp.launch.CheckoutBuild
"%MML_JAVA%" -XX:TieredStopAtLevel=1 %MML_BUILDER% "%MML_ROOT%" <nul 1>&2
if errorlevel 1 exit /b 1

:choose_build
call :read_current
if not exist "%MML_JAR%" goto no_jar

rem The JVM prints its warnings on stdout unless told otherwise.
set MML_OPTIONS=-Xss512k -Xms8m -XX:-UsePerfData -XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=warning:stderr
set MML_OPTIONS=%MML_OPTIONS% --enable-native-access=ALL-UNNAMED -Dfile.encoding=UTF-8
rem Naming a second collector would stop the JVM, and any of these variables may name one.
if not defined JAVA_TOOL_OPTIONS if not defined JDK_JAVA_OPTIONS if not defined _JAVA_OPTIONS if not defined MEMORY_JAVA_OPTS (
  set MML_OPTIONS=%MML_OPTIONS% -XX:+UseSerialGC
)
rem The optimising compiler costs memory, which only the HTTP servers earn back.
if not "%~1"=="studio" if not "%~1 %~2"=="serve --http" set MML_OPTIONS=%MML_OPTIONS% -XX:TieredStopAtLevel=1
set "MML_NATIVE="
if exist "%MML_ROOT%\libexec\native\" set MML_NATIVE="-Dorg.sqlite.lib.path=%MML_ROOT%\libexec\native"

"%MML_JAVA%" %MML_OPTIONS% %MML_NATIVE% %MEMORY_JAVA_OPTS% "-Dmemorymcp.launcher=%~f0" "-Dmemorymcp.home=%MML_ROOT%" -jar "%MML_JAR%" %*
exit /b %ERRORLEVEL%

:no_java
if defined MML_TOO_OLD (
  echo memory-mcp-lite: Java 17 or later is needed, but the one found is older. 1>&2
) else (
  echo memory-mcp-lite: Java 17 or later is needed, but there is none in JAVA_HOME or on the PATH. 1>&2
)
echo Install a JDK, or set JAVA_HOME to one, or use the self-contained archive. 1>&2
exit /b 1

:no_jar
echo memory-mcp-lite: "%MML_JAR%" is missing. Install again. 1>&2
exit /b 1

rem Sets MML_JAVA, unless it is set, if the folder in the variable named first, plus the subfolder named second,
rem holds Java 17 or later.
:try_java
if defined MML_JAVA exit /b
call set "MML_HOME=%%%1%%"
set "MML_HOME=%MML_HOME:"=%\%2"
if not exist "%MML_HOME%bin\java.exe" exit /b
set MML_MAJOR=0
if exist "%MML_HOME%release" for /f "usebackq tokens=1,2 delims==" %%A in ("%MML_HOME%release") do (
  if "%%A"=="JAVA_VERSION" for /f "delims=.-+" %%V in ("%%~B") do set MML_MAJOR=%%V
)
if %MML_MAJOR% GEQ 17 (set "MML_JAVA=%MML_HOME%bin\java.exe") else set MML_TOO_OLD=yes
exit /b

:read_current
set "MML_BUILD=."
if exist "%MML_BUILDS%\current" for /f "usebackq" %%B in ("%MML_BUILDS%\current") do set "MML_BUILD=%%B"
set "MML_JAR=%MML_BUILDS%\%MML_BUILD%\memory-mcp-lite.jar"
exit /b
