//! Ready menus, and controls for a touch screen.
