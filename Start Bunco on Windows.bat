@echo off
rem Double-click this file to start Bunco. It gets uv and the kit's libraries if need be, and starts bunco-hub.
rem Only the first start needs the internet.
setlocal
title Bunco
pushd "%~dp0"
if not exist pyproject.toml goto not_unpacked

rem Outside the project's folder, which may be synced to OneDrive, or replaced by a newer one.
set "UV_PROJECT_ENVIRONMENT=%LOCALAPPDATA%\bunco-program\libraries"
set "UV_UNMANAGED_INSTALL=%LOCALAPPDATA%\bunco-program\uv"
set "PATH=%UV_UNMANAGED_INSTALL%;%PATH%;%USERPROFILE%\.local\bin"
rem The kit runs from this folder. Installed as editable, it would be lost if the path had a letter with an accent.
set "PYTHONPATH=%CD%"
rem This Python is for Arm laptops too, for which some of the libraries are not made.
set "LOCKED=--frozen --no-dev --no-install-project --no-build --python cpython-3.11-windows-x86_64"

call uv --version >nul 2>&1
if "%errorlevel%"=="0" goto install
echo Getting uv, which installs Python for Bunco...
call powershell -NoProfile -ExecutionPolicy Bypass -Command "Invoke-Expression (Invoke-RestMethod https://astral.sh/uv/install.ps1)"
call uv --version >nul 2>&1
if not "%errorlevel%"=="0" goto no_uv

:install
echo Starting Bunco...
call uv sync %LOCKED% --offline >nul 2>&1
if "%errorlevel%"=="0" goto run
echo Getting Bunco's libraries. This takes a few minutes, and only the first time.
call uv sync %LOCKED%
if not "%errorlevel%"=="0" goto not_installed

:run
call uv run --no-sync python -m hub.cli %*
if "%errorlevel%"=="0" exit /b 0
if "%errorlevel%"=="130" exit /b 0
echo.
echo Bunco has stopped. The lines above say why.
goto failed

:not_unpacked
echo This file must stay in Bunco's folder, and cannot run from inside the zip.
echo Right-click the zip, choose Extract All, and double-click this file in the new folder.
goto failed

:no_uv
echo.
echo Bunco could not get uv. The first start needs the internet: connect, and try again.
goto failed

:not_installed
echo.
echo Bunco could not be installed. The lines above say why. The first start needs the internet.

:failed
pause
exit /b 1
